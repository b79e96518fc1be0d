package capture

import (
	"slices"
	"testing"

	"github.com/firn/firn/internal/capture/manifest"
	"github.com/firn/firn/internal/capture/shots"
	"github.com/firn/firn/internal/clitest"
)

func TestNoKeyOfAFileIsRemoved(t *testing.T) {
	clitest.KeepListing(t, "../../api/files.txt", slices.Concat(
		clitest.JSONKeys[cameraFile]("camera.json"), clitest.JSONKeys[labelsFile]("labels.json"),
		clitest.JSONKeys[manifest.Manifest]("manifest.json"), clitest.JSONKeys[shots.Line]("shots.jsonl"),
	))
}

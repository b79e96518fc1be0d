package main

import (
	"testing"

	"github.com/firn/firn/assets"
)

func TestEmbeddedSceneIsCurrent(t *testing.T) {
	if embedded, _ := assets.Scene("village"); string(embedded) != compose() {
		t.Error("the village is stale; run go run ./tools/village assets/scenes/village.toml")
	}
}

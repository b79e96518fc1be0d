package capture_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// busyYard has parties that come and go as the camera walks, and edits that are queued meanwhile.
const busyYard = yard + `
[[route]]
name = "lane"
points = [[-4.0, -1.0], [6.0, 2.0]]

[[party]]
name = "passing"
route = "lane"
members = ["walker", "sled", "walker"]
gap = 1.2
speed = 0.5
near = 4.6

[[party]]
name = "leaving"
route = "lane"
start = 3
offset = 2.5
members = 2
speed = 3
near = 3.5

[[edit]]
key = "ditch"
kind = "carve"
path = [[-7, -3], [7, -3], [-7, -2], [7, -2], [-7, -1], [7, -1], [-7, 0], [7, 0], [-7, 1], [7, 1], [-7, 2], [7, 2], [-7, 3], [7, 3]]
width = 0.4
depth = 0.2
at = 0.5
`

type saveInfo struct {
	Time       float64
	Prints     int
	Present    int `json:"members_present"`
	Operations int
	Queue      []struct {
		Key              string
		Applied, Members int
	}
}

func describeSave(t *testing.T, path string) (info saveInfo) {
	t.Helper()
	must(t, json.Unmarshal([]byte(firn(t, "info", path, "--json")), &info))
	return info
}

func TestQueuedEditsAndPartiesAreTheSameInShardsAndAfterALoad(t *testing.T) {
	t.Parallel()
	scene, plain, shared, saves := save(t, "yard.toml", busyYard), t.TempDir(), t.TempDir(), t.TempDir()
	at := func(name string) string { return filepath.Join(saves, name) }
	// The second chunk's history starts at frame 8, in the middle of the edit.
	sequence := []string{"sequence", scene, "--route=walk", "--size=40x24", "--bounces=0", "--keep=3,24", "--chunk=24", "--aov=depth,id"}
	firn(t, append(sequence, "-o", plain, "--save", at("plain.save"))...)
	for shard := range 2 {
		firn(t, append(sequence, "-o", shared, fmt.Sprintf("--shard=%d/2", 1-shard), "--save", at("shard.save"))...)
		if !bytes.Equal(read(t, at("shard.save")), read(t, at("plain.save"))) {
			t.Errorf("shard %d saves another state than the plain run", 1-shard)
		}
	}
	wantSameFiles(t, hashes(t, shared), hashes(t, plain))
	info := describeSave(t, at("plain.save"))
	if info.Time != 2.4 || info.Operations < 4 || info.Present != 3 || info.Prints < 10 || len(info.Queue) != 1 || info.Queue[0].Applied < 8 {
		t.Fatalf("the save should have parties that came and went, and an edit under way: %+v", info)
	}

	// With no flag for the camera or the time, the load's first frame is the sequence's last.
	firn(t, "capture", scene, "--size=40x24", "--bounces=0", "--frames=1", "--aov=depth,id", "-o", at("loaded.png"),
		"--load", at("plain.save"), "--save", at("again.save"))
	for _, aov := range []string{"depth", "id"} {
		if !bytes.Equal(read(t, at("loaded."+aov+".npy")), read(t, plain, "000024."+aov+".npy")) {
			t.Errorf("the %s differs after a save, an exit and a load", aov)
		}
	}
	if !bytes.Equal(read(t, at("again.save")), read(t, at("plain.save"))) {
		t.Error("a load and a save changed the state")
	}

	var probed []struct{ Snow float64 }
	must(t, json.Unmarshal([]byte(firn(t, "probe", save(t, "bare.toml", yard), "--load", at("plain.save"), "--at=-5,-3", "--at=-5,-6", "--json")), &probed))
	if probed[1].Snow-probed[0].Snow < 0.1 {
		t.Errorf("probe finds no ditch in the save: %v", probed)
	}
	t.Run("refusals", func(t *testing.T) { testRefusedSaves(t, scene, at("plain.save")) })
}

func testRefusedSaves(t *testing.T, scene, good string) {
	out, damaged := filepath.Join(t.TempDir(), "out.png"), slices.Clone(read(t, good))
	damaged[len(damaged)/2]++
	bad := save(t, "bad.save", string(damaged))
	for _, command := range [][]string{{"capture", "-o", out}, {"sequence", "-o", out}, {"bench"}} {
		refused(t, 1, "checksum", append(command, scene, "--load", bad, "--save", bad)...)
	}
	refused(t, 1, "checksum", "info", bad)
	refused(t, 1, "another terrain", "bench", save(t, "wide.toml", strings.Replace(yard, "16.0", "17.0", 1)), "--load", good, "--save", good)
	refused(t, 1, "is left alone", "capture", scene, "-o", out, "--save", scene)
	refused(t, 1, "create the folder", "capture", scene, "-o", out, "--save", filepath.Join(out, "a.save"))
	refused(t, 2, "--save or --shots", "sequence", scene, "-o", out, "--save", good, "--shots", scene)
	if _, err := os.Stat(out); err == nil || !bytes.Equal(read(t, bad), damaged) || string(read(t, scene)) != busyYard {
		t.Error("a refused command wrote something")
	}
}

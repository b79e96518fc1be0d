package gpu

import (
	"slices"
	"strings"
	"testing"
)

func TestChoose(t *testing.T) {
	devices := []Info{
		{Index: 0, Name: "llvmpipe (LLVM 15.0.7)", Kind: "software", Limits: Limits{Memory: 99}},
		{Index: 1, Name: "Old Card", Kind: "discrete", Missing: []string{"maintenance4"}},
		{Index: 2, Name: "Intel UHD", Kind: "integrated", Limits: Limits{Memory: 50}},
		{Index: 3, Name: "GeForce 3060", Kind: "discrete", Limits: Limits{Memory: 12}},
		{Index: 4, Name: "GeForce 4090", Kind: "discrete", Limits: Limits{Memory: 24}},
	}
	for want, index := range map[string]int{"": 4, "0": 0, "intel": 2, "GEFORCE": 4, "3060": 3} {
		if got, err := choose(devices, want); err != nil || got.Index != index {
			t.Errorf("%q: got device %d, %v; want %d", want, got.Index, err, index)
		}
	}
	for want, text := range map[string]string{"7": "2 is Intel UHD", "-1": "--gpu", "radeon": "--gpu", "1": "lacks maintenance4"} {
		if _, err := choose(devices, want); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%q: got %v, want an error with %q", want, err, text)
		}
	}
	if _, err := choose(devices[1:2], ""); err == nil || !strings.Contains(err.Error(), "mesa-vulkan-drivers") {
		t.Errorf("with no usable device: got %v, want the remedy", err)
	}
}

func TestAMissingLoaderNamesItsPackage(t *testing.T) {
	if _, err := newInstance("libvulkan-absent.so.1", Config{}); err == nil || !strings.Contains(err.Error(), "libvulkan1") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	in, err := newInstance(loaderName(), Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer in.destroy()
	offers := in.offers()
	chosen, err := choose(infos(offers), "")
	if err != nil {
		t.Fatal(err)
	}
	o := &offers[chosen.Index]
	o.c.features.v13.dynamicRendering, o.c.v10.limits.maxPerStageDescriptorStorageImages = 0, 4
	o.formats[RGBA32F] &^= linearFilter
	o.formats[D32] = 0
	want := []string{"dynamicRendering", "maxPerStageDescriptorStorageImages of 16 (it has 4)", "linear filtering of RGBA32F images", "D32 images"}
	if got := in.missing(o); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	o.c.v10.apiVersion = 1<<22 | 2<<12
	if got := in.missing(o); !slices.Equal(got, []string{"Vulkan 1.3 (it has 1.2)"}) {
		t.Errorf("got %q for an old driver", got)
	}
}

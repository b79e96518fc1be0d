package render

import "github.com/firn/firn/reservoir"

// WithoutMIS biases the sampler's merges, or ends that.
func (r *Renderer) WithoutMIS(on bool) { r.options.faults.unweighted = on }

// EdgeBlind makes the sampler spare rays at shadows' edges too, or ends that.
func (r *Renderer) EdgeBlind(on bool) { r.options.faults.edgeBlind = on }

// WithManifestLimits shrinks the manifest of the next world.
func (r *Renderer) WithManifestLimits(l reservoir.Limits) { r.options.faults.manifest = l }

// Cut forgets the light and the picture, and keeps the snow's tiles.
func (r *Renderer) Cut() { r.forgetPictures() }

package render

// IgnoreShadowsInWeights biases the sampler until the picture's size changes.
func (r *Renderer) IgnoreShadowsInWeights() { r.main.sampler.IgnoreShadowsInWeights() }

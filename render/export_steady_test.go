package render

// Listen replaces Options.OnFrame.
func (r *Renderer) Listen(f func(*Stats)) { r.options.OnFrame = f }

package render

// Listen replaces Options.OnFrame.
func (r *Renderer) Listen(f func(*Stats)) { r.options.OnFrame = f }

// Free gives back all that the renderer holds, but leaves its device open.
func (r *Renderer) Free() {
	if r.feed.pages != nil {
		r.feed.pages.Close()
	}
	r.device.OnFinished(nil)
}

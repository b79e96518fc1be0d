package mesh

// A Stock is the models of a world. The public world.World embeds one under a private name, so
// that passes reach the models through [Of], and no mesh, material or tree becomes public API.
type Stock struct{ models []*Model }

func (s *Stock) stock() *Stock { return s }

// A Holder embeds a [Stock].
type Holder interface{ stock() *Stock }

// Of returns a world's models, which its props name by index.
func Of(h Holder) []*Model { return h.stock().models }

// Give sets the models of a world that is not yet in use.
func Give(h Holder, models []*Model) { h.stock().models = models }

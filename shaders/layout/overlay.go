package layout

// OverlayPanel says where a grid of characters lies on the picture. Lengths are in pixels.
type OverlayPanel struct {
	Corner  IVec2 // top left
	Size    IVec2
	Cell    IVec2 // one character
	Grid    IVec2 // columns and rows
	Padding int32 // between the panel's edge and the text, and the radius of its corners
	_       int32
}

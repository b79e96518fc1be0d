package gpu

// A Parcel is bytes for a place in a buffer.
type Parcel struct {
	To     *Buffer
	Offset int
	Data   []byte
}

// Send uploads parcels in frames of its own, each of which takes no more staging memory than a
// steady one. It is for what is large and sent once, and must not be called while a frame is recorded.
func (d *Device) Send(parcels ...Parcel) error {
	for sent := 0; len(parcels) > 0; {
		f, err := d.Begin()
		if err != nil {
			return err
		}
		for room := firstChunkBytes; room > 0 && len(parcels) > 0; {
			p := parcels[0]
			piece := p.Data[sent:min(sent+room, len(p.Data))]
			f.Upload(p.To, p.Offset+sent, piece)
			room -= (len(piece) + stagingAlignment - 1) &^ (stagingAlignment - 1)
			if sent += len(piece); sent == len(p.Data) {
				parcels, sent = parcels[1:], 0
			}
		}
		if _, err := f.Submit(); err != nil {
			return err
		}
	}
	return nil
}

package layout

// PartClusters is how many clusters of one instance a cull invocation lists.
const PartClusters = 128

// PropGroup is how many parts one workgroup culls.
const PropGroup = 128

// PropBiases is how many degrees of coarseness overfull draw lists can choose
// from. Each doubles the error that is allowed.
const PropBiases = 8

// ListRoom is the most clusters that the lists of all views hold together.
const ListRoom = 1 << 20

// PropVerdict is what the views make of one part.
type PropVerdict struct {
	Views uint32  // a bit for each that may show it
	Error float32 // that it may show, in metres of its model
}

// PropTotals sums the tallies of all workgroups.
type PropTotals struct {
	Counts     [PropBiases * ViewCount]uint32
	BiasBefore uint32
}

// PropParams is the same for both parts of the cull pass.
type PropParams struct {
	Parts  uint32
	Room   uint32 // of the lists
	Biases uint32 // 1 if the lists have room whatever the view
}

// AimParams says which records of the rays' trees may be instances.
type AimParams struct {
	Cull         PropParams
	First, Count uint32
}

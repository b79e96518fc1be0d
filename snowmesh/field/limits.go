package field

// CoverMax bounds the interpolated cover: the deepest drift, and the most that
// a Catmull-Rom spline overshoots it.
const CoverMax = 4.1

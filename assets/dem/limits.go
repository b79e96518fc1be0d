package dem

import "fmt"

// Limits on what files may claim. Each is checked before anything is allocated.
const (
	maxSide          = 1 << 20 // samples, of a file or of tiles together
	maxSamples       = 1 << 36 // the same
	maxWholeSamples  = 1 << 28 // in a file that can only be decoded whole
	maxUnpackedBytes = 2 << 30 // of a GeoTIFF or raw file in an archive
	maxSidecarBytes  = 16 << 20
	maxTiles         = 1 << 14
	maxEntries       = 1 << 18 // files in a folder and those below it, or in an archive
	maxDepth         = 4       // of folders below the one that was named
)

// checkSize holds a raster's size against the limits.
func checkSize(width, height int, whole bool) error {
	switch {
	case width < 1 || height < 1:
		return damaged("raster", "it has %d × %d samples", width, height)
	case max(width, height) > maxSide:
		return unsupported(fmt.Sprintf("a raster of %d × %d samples, over the limit of %d a side,", width, height, maxSide),
			translate+" -r average -outsize 10% 10%")
	case int64(width)*int64(height) > maxSamples:
		return unsupported(fmt.Sprintf("a raster of %d × %d samples, over the limit of %d in all,", width, height, int64(maxSamples)),
			translate+" -r average -outsize 10% 10%")
	case whole && width*height > maxWholeSamples:
		return unsupported(fmt.Sprintf("a file of this kind with %d × %d samples, over the limit of %d,", width, height, maxWholeSamples),
			translate+" -co TILED=YES -co BIGTIFF=YES")
	}
	return nil
}

package capture

import (
	"encoding/json"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/assets/scene"
	"github.com/firn/firn/render"
)

// cameraFile is the content of camera.json.
type cameraFile struct {
	Version     int         `json:"version"`
	Frame       int         `json:"frame"`
	Time        float64     `json:"time"`
	Width       int         `json:"width"`
	Height      int         `json:"height"`
	FOV         float64     `json:"fov"`
	Intrinsics  intrinsics  `json:"intrinsics"`
	Pose        pose        `json:"pose"`
	EarthRadius float64     `json:"earth_radius"`
	DepthScale  float64     `json:"depth_scale,omitempty"`
	Conventions conventions `json:"conventions"`
}

type intrinsics struct {
	FX float64 `json:"fx"`
	FY float64 `json:"fy"`
	CX float64 `json:"cx"`
	CY float64 `json:"cy"`
}

type pose struct {
	Position        mgl64.Vec3    `json:"position"`
	Right           mgl64.Vec3    `json:"right"`
	Up              mgl64.Vec3    `json:"up"`
	Forward         mgl64.Vec3    `json:"forward"`
	WorldFromCamera [4]mgl64.Vec4 `json:"world_from_camera"` // rows
}

type conventions struct {
	World     string `json:"world"`
	Camera    string `json:"camera"`
	Pixels    string `json:"pixels"`
	Depth     string `json:"depth"`
	Curvature string `json:"curvature"`
	Motion    string `json:"motion"`
}

var cameraConventions = conventions{
	World: "Metres, seconds and degrees. Right-handed: +X east, +Y up, -Z north. fov is vertical.",
	Camera: "Right-handed, as in OpenCV: +x right, +y down, +z forward. " +
		"world_from_camera is a list of rows, and multiplies a column vector.",
	Pixels: "Row 0 is the top. The centre of a pixel is u = column + 0.5, v = row + 0.5. There is no distortion.",
	Depth: "Distance along +z, and +inf for sky. A pixel shows the camera-space point depth * ((u - cx) / fx, (v - cy) / fy, 1). " +
		"In a 16-bit PNG, depth is code * depth_scale, and code 0 is sky or out of range.",
	Curvature: "If earth_radius is not 0, the picture and depth show each point lowered by (dx^2 + dz^2) / (2 * earth_radius), " +
		"with dx and dz measured from the camera. Add that to an unprojected point's Y to get its position.",
	Motion: "Add motion to a pixel's (u, v) to get the (u, v) of the same surface point in the frame before.",
}

func describeCamera(f render.Frame, size scene.Size, earthRadius float64) cameraFile {
	c := f.Camera
	focal := float64(size.Height) / 2 / math.Tan(mgl64.DegToRad(c.FOV)/2)
	m := mgl64.Mat4FromCols(c.Right().Vec4(0), c.Up.Mul(-1).Vec4(0), c.Forward.Vec4(0), c.Position.Vec4(1))
	return cameraFile{
		Version: 1, Frame: f.Index, Time: f.Time,
		Width: size.Width, Height: size.Height, FOV: c.FOV,
		Intrinsics:  intrinsics{focal, focal, float64(size.Width) / 2, float64(size.Height) / 2},
		Pose:        pose{c.Position, c.Right(), c.Up, c.Forward, [4]mgl64.Vec4{m.Row(0), m.Row(1), m.Row(2), m.Row(3)}},
		EarthRadius: earthRadius,
		Conventions: cameraConventions,
	}
}

func (c cameraFile) encode() ([]byte, error) {
	data, err := json.MarshalIndent(c, "", "  ")
	return append(data, '\n'), err
}

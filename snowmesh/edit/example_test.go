package edit_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/firn/firn/snowmesh/edit"
)

// A plough clears a street, and banks the snow beside it.
func Example() {
	snow, store := edit.Even(0.4), edit.NewStore()
	street := edit.Edit{Kind: edit.Plough, Path: []mgl64.Vec2{{0, 0}, {0, -50}}, Width: 2.5, Depth: 0.3}
	if err := store.Apply(street, snow); err != nil {
		log.Fatal(err)
	}
	for _, x := range []float64{0, 2, 5} {
		fmt.Printf("%.0f m from the middle: %.1f m of snow\n", x, store.Depth(snow, x, -20, 0))
	}
	// Output:
	// 0 m from the middle: 0.1 m of snow
	// 2 m from the middle: 1.0 m of snow
	// 5 m from the middle: 0.4 m of snow
}

// A track is the same whether it is laid frame by frame, or all at once and late.
func ExampleStore_Lay() {
	walker := edit.Track{Gait: edit.Boots, Way: edit.WayFunc(func(distance float64) edit.Pose {
		return edit.Pose{At: mgl64.Vec2{distance, 0}, Heading: 90, Time: distance / 1.4}
	})}
	watched, unwatched := edit.NewStore(), edit.NewStore()
	for frame := range 1000 {
		watched.Lay(walker, float64(frame)/10, float64(frame+1)/10)
	}
	unwatched.Lay(walker, 0, 100)

	a, _ := watched.MarshalBinary()
	b, _ := unwatched.MarshalBinary()
	_, prints := watched.Len()
	fmt.Println(prints, "prints; the same bytes:", bytes.Equal(a, b))
	// Output: 150 prints; the same bytes: true
}

// Snow that falls fills a trench at half its own rate.
func ExampleStore_Depth() {
	snow := edit.Snow{Fall: 0.1, Depth: func(_, _, seconds float64) float64 { return 0.4 + 0.1*seconds/3600 }}
	store := edit.NewStore()
	if err := store.Apply(edit.Edit{Kind: edit.Carve, Path: []mgl64.Vec2{{0, 0}}, Width: 1, Depth: 0.2}, snow); err != nil {
		log.Fatal(err)
	}
	for _, hours := range []float64{0, 2, 4} {
		seconds := 3600 * hours
		fmt.Printf("after %.0f h: %.2f m deep\n", hours, snow.Depth(0, 0, seconds)-store.Depth(snow, 0, 0, seconds))
	}
	// Output:
	// after 0 h: 0.20 m deep
	// after 2 h: 0.10 m deep
	// after 4 h: 0.00 m deep
}

func ExampleDecode() {
	store := edit.NewStore()
	if err := store.Apply(edit.Edit{Kind: edit.Fill, Path: []mgl64.Vec2{{3, 4}}, Width: 2, Depth: 0.5}, edit.Snow{}); err != nil {
		log.Fatal(err)
	}
	data, _ := store.MarshalBinary()
	loaded, err := edit.Decode(data)
	fmt.Println(loaded.Depth(edit.Even(0), 3, 4, 0), err)
	_, err = edit.Decode(data[:10])
	fmt.Println(err)
	// Output:
	// 0.5 <nil>
	// the edits are damaged at byte 10: they end too soon
}

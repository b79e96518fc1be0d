package snowmesh_test

import (
	"fmt"
	"log"

	"github.com/firn/firn/assets/dem"
	"github.com/firn/firn/snowmesh"
	"github.com/firn/firn/snowmesh/field"
)

// Programs draw snow through package render. Whether a budget will do is known without a device.
func ExampleCheckBudget() {
	plain, err := field.New(dem.Flat(4000), field.Snow{Depth: 0.4})
	if err != nil {
		log.Fatal(err)
	}
	for _, mib := range []int64{1, 128} {
		fmt.Println(mib, "MiB:", snowmesh.CheckBudget(plain, snowmesh.Detail{Reach: 256, Stride: 2}, mib<<20) == nil)
	}
	// Output:
	// 1 MiB: false
	// 128 MiB: true
}

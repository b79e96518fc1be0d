package queue_test

import (
	"errors"
	"fmt"

	"github.com/firn/firn/render/queue"
)

// lamplighter lights a street's lamps, one a frame.
type lamplighter struct{ oil int }

func (*lamplighter) Schema() int              { return 1 }
func (*lamplighter) AcceptsQueued() bool      { return true }
func (*lamplighter) Release(*queue.Operation) {}

func (*lamplighter) Plan(r queue.Request, _ float64) (plan []queue.Member, err error) {
	for _, name := range r.Members {
		plan = append(plan, queue.Member{Name: name})
	}
	return plan, nil
}

func (l *lamplighter) Apply(o *queue.Operation) error {
	if l.oil == 0 {
		return errors.New("no oil")
	}
	l.oil--
	fmt.Println("lit", o.Plan[o.Applied].Name)
	return nil
}

// Two operations take turns. One runs into a blocker, and is recovered.
func Example() {
	q, lighter := queue.New(func() float64 { return 0 }), &lamplighter{oil: 3}
	q.Register("lamps", lighter)
	for _, street := range []string{"high", "mill"} {
		request := queue.Request{Key: street, Provider: "lamps", Action: "light", Subject: street, Members: []string{street + " 1", street + " 2"}}
		if _, err := q.Admit(request); err != nil {
			fmt.Println(err)
		}
	}
	for range 4 {
		q.Turn()
	}
	for o := range q.Faults() {
		fmt.Println(o.Receipt.Key, "is", o.Status, "by", o.Blocker)
		lighter.oil++
		if _, err := q.Recover(o.Receipt.Key); err != nil {
			fmt.Println(err)
		}
	}
	q.Turn()
	// Output:
	// lit high 1
	// lit mill 1
	// lit high 2
	// mill is faulted by no oil
	// lit mill 2
}

// Package memo remembers the values of a pure function, within a budget of bytes.
package memo

import "sync"

// A Cache makes each value outside its lock, once however many ask for it, and never changes it.
// So dropping a value takes it from no reader. It is safe for concurrent use.
type Cache[K comparable, V any] struct {
	create func(K) (value V, bytes int)
	limit  int

	mutex   sync.Mutex
	entries map[K]*entry[K, V]
	idle    entry[K, V] // heads the ring of entries that are made and not held, newest first
	bytes   int         // of those
}

type entry[K comparable, V any] struct {
	key          K
	value        V
	bytes, holds int
	making       chan struct{} // nil once it is made
	newer, older *entry[K, V]
}

// New returns a cache that keeps up to limit bytes beside the values that are held.
func New[K comparable, V any](limit int, create func(K) (value V, bytes int)) *Cache[K, V] {
	c := &Cache[K, V]{create: create, limit: limit, entries: map[K]*entry[K, V]{}}
	c.idle.newer, c.idle.older = &c.idle, &c.idle
	return c
}

// Peek returns a value if it is there. It never waits.
func (c *Cache[K, V]) Peek(key K) (value V, ok bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	e := c.entries[key]
	if e == nil || e.making != nil {
		return value, false
	}
	if e.holds == 0 {
		c.unlink(e)
		c.link(e)
	}
	return e.value, true
}

// Get returns a value, and makes it first if it must.
func (c *Cache[K, V]) Get(key K) V {
	value, ok := c.Peek(key)
	if !ok {
		value = c.Hold(key)
		c.Release(key)
	}
	return value
}

// Hold is Get, and keeps the value until it is released as often as it was held.
func (c *Cache[K, V]) Hold(key K) V {
	c.mutex.Lock()
	if e := c.entries[key]; e != nil {
		if e.holds++; e.holds == 1 {
			c.unlink(e)
		}
		making := e.making
		c.mutex.Unlock()
		if making != nil {
			<-making
		}
		return e.value
	}
	made := make(chan struct{})
	e := &entry[K, V]{key: key, holds: 1, making: made}
	c.entries[key] = e
	c.mutex.Unlock()

	value, bytes := c.create(key)
	c.mutex.Lock()
	e.value, e.bytes, e.making = value, bytes, nil
	c.mutex.Unlock()
	close(made)
	return value
}

// Release ends one Hold.
func (c *Cache[K, V]) Release(key K) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	e := c.entries[key]
	if e.holds--; e.holds > 0 {
		return
	}
	for c.link(e); c.bytes > c.limit; {
		oldest := c.idle.newer
		c.unlink(oldest)
		delete(c.entries, oldest.key)
	}
}

// Len counts the values that are kept or held.
func (c *Cache[K, V]) Len() int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return len(c.entries)
}

func (c *Cache[K, V]) link(e *entry[K, V]) {
	e.newer, e.older = &c.idle, c.idle.older
	e.older.newer, c.idle.older = e, e
	c.bytes += e.bytes
}

func (c *Cache[K, V]) unlink(e *entry[K, V]) {
	e.newer.older, e.older.newer = e.older, e.newer
	// Or a held entry would keep alive every one that is dropped after it.
	e.newer, e.older = nil, nil
	c.bytes -= e.bytes
}

// Package architecture holds the tests that keep Firn's layers apart: which
// package may import which, who may see Vulkan and GLFW, and what the public
// packages may expose. It also checks that the docs refer to what exists.
package architecture

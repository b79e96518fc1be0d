// Counts the work that rays do. Only a shader that defines COUNT first pays for it.
#ifndef TRACE_STEPS
#define TRACE_STEPS
#ifndef COUNT
#define COUNT(step)
#endif
#endif

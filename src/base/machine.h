/* What the machine offers. */
#ifndef TW_BASE_MACHINE_H
#define TW_BASE_MACHINE_H

/* The bytes that this process may use: the least of the memory installed, its container's limit
 * and its own resource limits. */
double tw_memory_limit(void);

/* Seconds on a clock that never goes back. */
double tw_seconds(void);

#endif

/* Stands between the library and malloc, through the linker's --wrap. For one thread. */
#ifndef TW_TESTS_FAULTS_ALLOCATOR_H
#define TW_TESTS_FAULTS_ALLOCATOR_H

/* Forgets earlier blocks, and makes request number `doomed`, counted from 1, fail. */
void allocator_arm(long doomed);
/* Stops counting. Returns the number of requests since it was armed. */
long allocator_disarm(void);
/* Blocks that were handed out while it was armed and are not yet freed. */
int allocator_live_blocks(void);

#endif

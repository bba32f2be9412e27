/* Documents that the build writes from the commands' descriptors, so that they cannot drift. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

void manual_print_man_page(void);
void manual_print_completion(void);

#endif

/* A quick start and end. Loading the networks is most of a short command's time. */
#ifndef SPF_CLI_PROCESS_H
#define SPF_CLI_PROCESS_H

/* Call it before anything is allocated. */
void cli_prepare_heap(void);

/* Flushes all streams and exits without running the libraries' destructors. */
_Noreturn void cli_exit(int status);

#endif

/* Asking the faces whether files' names were read rightly. */
#ifndef SPF_IO_IMPORT_NAMING_H
#define SPF_IO_IMPORT_NAMING_H

#include <spectroface/import.h>

/* Compares a few pairs of photos with a calibrated method. SPF_ERR_ARGUMENT, with the way out, if
 * numbered files show one person or files of one name show several. */
spf_status spf_naming_check(const spf_inputs *inputs, const char *method,
                            const spf_import_options *options);

#endif

/* From inputs and their faces to changes in the gallery. */
#ifndef SPF_IO_IMPORT_ROWS_H
#define SPF_IO_IMPORT_ROWS_H

#include "io/import/job.h"

/* Enrols and reports the inputs from number `first` on, whose faces are in photos[]. */
spf_status spf_import_rows(spf_import_job *job, spf_loaded *photos, size_t first, size_t count);

#endif

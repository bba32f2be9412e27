#include "common/person.h"

cli_person_options cli_person_given;

size_t cli_person_option_count(void)
{
    return (cli_person_given.ids ? g_strv_length(cli_person_given.ids) : 0) +
           (cli_person_given.number > 0);
}

spf_status cli_person_find_by(spf_person *out, spf_gallery *gallery, const char *name,
                              const char *id)
{
    spf_status status = spf_gallery_find(out, gallery, name, id);
    if (status == SPF_ERR_AMBIGUOUS)
        spf_error_set("%s; choose one with --id or --person", spf_last_error());
    return status;
}

spf_status cli_person_find(spf_person *out, spf_gallery *gallery, const char *name)
{
    if (cli_person_option_count() + (name != NULL) != 1)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "give the person once: by name, --id or --person");
    if (cli_person_given.number)
        return spf_gallery_person(out, gallery, (int64_t)cli_person_given.number);
    return cli_person_find_by(out, gallery, name, name ? NULL : cli_person_given.ids[0]);
}

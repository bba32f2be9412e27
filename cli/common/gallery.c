#include "common/gallery.h"

#include <signal.h>

#include "common/command.h"
#include "common/console.h"
#include "common/files.h"

spf_status cli_gallery_open(spf_gallery **out, spf_gallery_info *info, const char *path,
                            spf_open_mode mode)
{
    if (!path[0])
        return CLI_FAIL(SPF_ERR_ARGUMENT, "the gallery's path is empty");
    /* If "| head" cuts a change short, say so instead of ending silently. */
    if (mode != SPF_OPEN_READ)
        signal(SIGPIPE, SIG_IGN);
    spf_gallery_options options = spf_gallery_defaults();
    options.mode = mode;
    options.method = cli_given.method;
    options.runtime = cli_runtime();
    cli_protect(path);
    CLI_TRY(spf_gallery_open(out, path, &options));
    return info ? spf_gallery_describe(info, *out) : SPF_OK;
}

spf_status cli_gallery_open_to_search(spf_gallery **out, spf_gallery_info *info, const char *path)
{
    CLI_TRY(cli_gallery_open(out, info, path, SPF_OPEN_READ));
    if (info->photos == 0)
        cli_warn("nobody is enrolled in %s", spf_gallery_label(*out));
    return SPF_OK;
}

bool cli_gallery_cropped(const spf_gallery_info *info)
{
    if (cli_given.cropped || cli_given.uncropped)
        return cli_given.cropped;
    if (info->cropped && (cli_given.face != CLI_FACE_USUAL || cli_given.min_size))
        cli_warn("the gallery was made with --cropped, so each image is taken as one face; add "
                 "--uncropped to detect faces");
    return info->cropped;
}

const char *cli_gallery_method(const spf_gallery_info *info)
{
    return cli_given.method ? cli_given.method : info->method;
}

bool cli_method_is_calibrated(const char *spec)
{
    spf_method_info method;
    return spf_method_check(&method, spec) == SPF_OK && method.lowest_false_match > 0;
}

/* spectroface calibrate: refits the threshold to a site's own photos. */
#include "common/batch.h"
#include "common/command.h"
#include "common/console.h"
#include "common/gallery.h"
#include "common/rows.h"

static bool reset;

static const cli_column columns[] = {
    {"false_match", .label = "false-match rate"},
    {"factor", .label = "factor on the shipped rate"},
    {"strangers", .label = "searches as a stranger"},
    {"needed", .style = CLI_NOT_IN_TABLE},
    {"named_before", .label = "  named before"},
    {"named_after", .label = "  named now"},
    {"members", .label = "searches as a member"},
    {"refused_before", .label = "  refused before"},
    {"refused_after", .label = "  refused now"},
    {"verify_factor", .label = "factor for verify"},
    {"verify_strangers", .label = "comparisons as a stranger"},
    {"verify_named_before", .label = "  accepted before"},
    {"verify_named_after", .label = "  accepted now"},
    {"verify_members", .label = "comparisons as a member"},
    {"verify_refused_before", .label = "  refused before"},
    {"verify_refused_after", .label = "  refused now"},
    {0},
};

static double percent(size_t part, size_t whole)
{
    return 100.0 * (double)part / (double)whole;
}

static void print_calibration(const spf_calibration *fit)
{
    cli_records_print(columns,
                      CLI_ROW({"false_match", cli_json_number(fit->false_match)},
                              {"factor", cli_json_score(fit->factor)},
                              {"strangers", cli_json_count(fit->strangers)},
                              {"needed", cli_json_count(fit->needed)},
                              {"named_before", cli_json_count(fit->named_before)},
                              {"named_after", cli_json_count(fit->named_after)},
                              {"members", cli_json_count(fit->members)},
                              {"refused_before", cli_json_count(fit->refused_before)},
                              {"refused_after", cli_json_count(fit->refused_after)},
                              {"verify_factor", cli_json_score(fit->verify_factor)},
                              {"verify_strangers", cli_json_count(fit->verify_strangers)},
                              {"verify_named_before", cli_json_count(fit->verify_named_before)},
                              {"verify_named_after", cli_json_count(fit->verify_named_after)},
                              {"verify_members", cli_json_count(fit->verify_members)},
                              {"verify_refused_before", cli_json_count(fit->verify_refused_before)},
                              {"verify_refused_after", cli_json_count(fit->verify_refused_after)}));
    if (fit->members > 0)
        cli_remark("Members are now refused in %.1f%% of searches, against %.1f%% before, and by "
                   "verify %.1f%% of the time, against %.1f%%.",
                   percent(fit->refused_after, fit->members),
                   percent(fit->refused_before, fit->members),
                   percent(fit->verify_refused_after, fit->verify_members),
                   percent(fit->verify_refused_before, fit->verify_members));
    else
        cli_remark("The cost in refusals is unknown: give further photos of enrolled people.");
    if (fit->strangers < fit->needed)
        cli_remark("With fewer than %zu photos the threshold can only become stricter.",
                   fit->needed);
}

static spf_status run(char **operands)
{
    if (reset && (operands[1] || cli_given.false_match > 0))
        return CLI_FAIL(SPF_ERR_ARGUMENT, "--reset takes no photos and no --false-match");
    g_autoptr(spf_gallery) gallery = NULL;
    spf_gallery_info info;
    CLI_TRY(cli_gallery_open(&gallery, &info, operands[0], SPF_OPEN_WRITE));
    if (reset) {
        CLI_TRY(spf_gallery_uncalibrate(gallery));
        cli_remark("%s has the shipped threshold again.", operands[0]);
        return SPF_OK;
    }
    g_autoptr(cli_batch) batch = cli_batch_open(operands + 1);
    spf_find_options find =
        cli_find_options(info.detector, cli_gallery_cropped(&info), SPF_FACE_DOMINANT);
    spf_samples samples;
    CLI_TRY(cli_batch_samples(&samples, batch, &find, true));
    spf_calibration fit;
    cli_progress_start("Calibrating", 0);
    CLI_TRY(
        spf_gallery_calibrate(&fit, gallery, samples.items, samples.count, cli_given.false_match));
    print_calibration(&fit);
    return SPF_OK;
}

static const cli_option options[] = {
    CLI_OPTION_FALSE_MATCH(
        "The share of strangers' photos to fit the threshold at (default: " G_STRINGIFY(
            SPF_IDENTIFY_FALSE_MATCH) ")"),
    {"reset", NULL, "Return to the shipped threshold", CLI_FLAG, .target = &reset},
    CLI_OPTION_ONE_FACE,
    CLI_OPTION_CROPPED,
    CLI_OPTION_UNCROPPED,
    {0},
};

const cli_command cli_calibrate = {
    .name = "calibrate",
    .usage = "GALLERY [INPUT...]",
    .summary = "Fit the thresholds to your own camera and people",
    .details = "Searches for each photo with its own person left out, as if they were a stranger, "
               "and stores the threshold that keeps to the false-match rate. It also compares each "
               "photo with other people one by one, and tightens the threshold of verify if more "
               "than 0.1% pass. It reports what both cost in members who are refused.\n"
               "It uses the enrolled photos and any further ones, which are named as for enroll "
               "and are not enrolled. Photos from the camera that will be used count most. The "
               "threshold still follows the gallery's size, and lapses when the method or its "
               "version changes.",
    .examples = "spectroface calibrate people.db door-photos/\n"
                "spectroface calibrate people.db --reset",
    .options = options,
    .least = 1,
    .most = CLI_MANY,
    .run = run,
};

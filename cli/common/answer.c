#include "common/answer.h"

#include <math.h>

#include "common/console.h"

const cli_column cli_answer_columns[] = {
    {.key = "file"},
    {.key = "status"},
    {.key = "name"},
    {.key = "score"},
    {.key = "stranger_rate"},
    {"box", .style = CLI_BOX},
    {.key = "candidates"},
    {"error", .style = CLI_NOT_IN_TABLE},
    {"reason", .style = CLI_NOT_IN_TABLE},
    {.key = "id"},
    {0},
};

json_t *cli_json_reason(spf_reason reason)
{
    return cli_json_text(reason == SPF_REASON_NONE ? NULL : spf_reason_name(reason));
}

json_t *cli_answer_row(const char *file, const spf_face *face, const spf_answer *answer)
{
    json_t *candidates = json_array();
    for (size_t i = 0; i < answer->count; i++)
        json_array_append_new(candidates,
                              CLI_ROW({"name", cli_json_text(answer->candidates[i].name)},
                                      {"score", cli_json_score(answer->candidates[i].score)},
                                      {"id", cli_json_id(answer->candidates[i].id)}));
    const spf_candidate *best = answer->count ? answer->candidates : NULL;
    bool named = best && answer->verdict != SPF_UNKNOWN;
    return CLI_ROW(
        {"file", cli_json_text(file)}, {"status", json_string(spf_verdict_name(answer->verdict))},
        {"name", cli_json_text(named ? best->name : NULL)},
        {"score", cli_json_score(best ? best->score : NAN)},
        {"box", cli_json_box(spf_face_box(face))}, {"candidates", candidates},
        {"stranger_rate", cli_json_score(answer->stranger_rate)},
        {"contested", json_boolean(answer->contested)}, {"reason", cli_json_reason(answer->reason)},
        {"id", cli_json_id(named ? best->id : NULL)});
}

const char *cli_faceless_status(const cli_photo *photo)
{
    return photo->error ? "error" : "no_face";
}

json_t *cli_faceless_row(const cli_photo *photo)
{
    return CLI_ROW({"file", cli_json_text(photo->input.path)},
                   {"status", json_string(cli_faceless_status(photo))}, {"name", json_null()},
                   {"score", json_null()}, {"box", json_null()}, {"candidates", json_array()},
                   {"stranger_rate", json_null()}, {"contested", json_false()},
                   {"error", cli_json_text(photo->error)}, {"reason", json_null()},
                   {"id", json_null()});
}

void cli_explain_faceless(const cli_photo *photo)
{
    if (photo->status == SPF_ERR_FACE)
        cli_warn("%s", photo->error);
    else if (photo->error)
        cli_error("%s", photo->error);
    else if (photo->faces.count == 0)
        cli_remark("No face was found in %s.", photo->input.path);
}

void cli_decide(const spf_answer *answer)
{
    if (answer->verdict == SPF_MATCH)
        cli_say_yes();
    else if (answer->verdict == SPF_NEAREST)
        cli_warn("this method has no calibrated threshold, so it gives a score but never a match; "
                 "\"spectroface methods\" shows which have one, and "
                 "\"spectroface models --calibrate\" fits a network's");
}

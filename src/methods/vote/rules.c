/* The rules of the voting paper's section V, and reading them from a spec. */
#include "methods/vote/rules.h"

#include <ctype.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"

/* The paper's three. The third has no feature that depends on the hair alone. */
static const spf_rule_options experiments[] = {
    {1, "1-13", "6+7/8+9/1+5", 1},
    {2, "1-3+8+13", "none", 1},
    {3, "2+4-11", "6+7/8+9/2+5", 2},
};

/* Each of these two moves *text past what it reads. */
static bool read_mark(const char **text, char mark)
{
    bool found = **text == mark;
    *text += found;
    return found;
}

static bool read_feature(int *out, const char **text)
{
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    long number = strtol(*text, &end, 10);
    *text = end;
    *out = (int)SPF_MIN(number, SPF_FEATURES);
    return number >= 1 && number <= SPF_FEATURES;
}

static bool read_features(spf_rules *rules, const char *text)
{
    bool votes[SPF_FEATURES + 1] = {0};
    do {
        int first, last;
        if (!read_feature(&first, &text))
            return false;
        last = first;
        if (read_mark(&text, '-') && (!read_feature(&last, &text) || last < first))
            return false;
        while (first <= last)
            votes[first++] = true;
    } while (read_mark(&text, '+'));
    for (int feature = 1; feature <= SPF_FEATURES; feature++)
        if (votes[feature])
            rules->feature[rules->voters++] = feature;
    return !*text;
}

/* -1 if the feature does not vote. */
static int place_of(const spf_rules *rules, int feature)
{
    for (size_t i = 0; i < rules->voters; i++)
        if (rules->feature[i] == feature)
            return (int)i;
    return -1;
}

/* A pair with a feature that does not vote is a fault if `strict`, and is otherwise left out. */
static bool read_pairs(spf_rules *rules, const char *text, bool strict)
{
    if (strcmp(text, "none") == 0)
        return true;
    do {
        int a, b;
        if (!read_feature(&a, &text) || !read_mark(&text, '+') || !read_feature(&b, &text) ||
            a == b || rules->pair_count == SPF_MAX_PAIRS)
            return false;
        int *pair = rules->pairs[rules->pair_count];
        pair[0] = place_of(rules, a);
        pair[1] = place_of(rules, b);
        if (pair[0] >= 0 && pair[1] >= 0)
            rules->pair_count++;
        else if (strict)
            return false;
    } while (read_mark(&text, '/'));
    return !*text;
}

spf_status spf_rules_parse(spf_rules *out, const spf_rule_options *options)
{
    *out = (spf_rules){0};
    const spf_rule_options *paper = &experiments[options->experiment - 1];
    bool own_features = strcmp(options->features, "auto") != 0;
    bool own_pairs = strcmp(options->pairs, "auto") != 0;
    if (!read_features(out, own_features ? options->features : paper->features))
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "vote: features takes numbers from 1 to %d, as in 1+6-9, not \"%s\"",
                        SPF_FEATURES, options->features);
    if (!read_pairs(out, own_pairs ? options->pairs : paper->pairs, own_pairs))
        return SPF_FAIL(SPF_ERR_ARGUMENT,
                        "vote: pairs takes none, or up to %d pairs of features that vote, as in "
                        "6+7/8+9, not \"%s\"",
                        SPF_MAX_PAIRS, options->pairs);
    int place = place_of(out, options->tie ? options->tie : paper->tie);
    if (place < 0 && options->tie)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "vote: tie=%d names a feature that does not vote",
                        options->tie);
    out->tie_breaker = SPF_MAX(place, 0);
    return SPF_OK;
}

int spf_rules_count(const spf_rules *rules, const uint32_t *choices, uint32_t person)
{
    int votes = 0;
    for (size_t i = 0; i < rules->voters; i++)
        votes += choices[i] == person;
    for (size_t i = 0; i < rules->pair_count; i++)
        if (choices[rules->pairs[i][0]] == person && choices[rules->pairs[i][1]] == person)
            votes += SPF_PAIR_BONUS;
    return votes;
}

uint32_t spf_rules_elect(const spf_rules *rules, const uint32_t *choices)
{
    uint32_t favoured = choices[rules->tie_breaker], winner = favoured;
    int most = spf_rules_count(rules, choices, winner);
    for (size_t i = 0; i < rules->voters; i++) {
        int votes = spf_rules_count(rules, choices, choices[i]);
        if (votes > most || (votes == most && winner != favoured && choices[i] < winner)) {
            winner = choices[i];
            most = votes;
        }
    }
    return winner;
}

/* Who votes, and how the votes are counted. Features have the paper's numbers, from 1. */
#ifndef SPF_METHODS_VOTE_RULES_H
#define SPF_METHODS_VOTE_RULES_H

#include "methods/options.h"

enum { SPF_FEATURES = 13, SPF_MAX_PAIRS = 8, SPF_PAIR_BONUS = 2 };

/* As they are written in a spec. "auto" and 0 leave a rule to the experiment. */
typedef struct spf_rule_options {
    int experiment;
    char features[SPF_OPTION_TEXT_SIZE], pairs[SPF_OPTION_TEXT_SIZE];
    int tie;
} spf_rule_options;

/* Pairs and the tie-breaker are places in `feature`. */
typedef struct spf_rules {
    size_t voters, pair_count;
    int feature[SPF_FEATURES]; /* ascending */
    int pairs[SPF_MAX_PAIRS][2];
    int tie_breaker;
} spf_rules;

spf_status spf_rules_parse(spf_rules *out, const spf_rule_options *options);

/* A person's votes, given the person whom each voter chose. */
int spf_rules_count(const spf_rules *rules, const uint32_t *choices, uint32_t person);

/* The person with most votes. In a tie, the tie-breaker's choice if that is among the tied, and
 * otherwise the earliest of them. */
uint32_t spf_rules_elect(const spf_rules *rules, const uint32_t *choices);

#endif

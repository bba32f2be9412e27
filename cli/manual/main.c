/* Usage: spectroface_manual man|bash FILE */
#include "common/base.h"
#include "manual/manual.h"

int main(int argc, char **argv)
{
    if (argc != 3 || !freopen(argv[2], "w", stdout)) {
        fputs("Usage: spectroface_manual man|bash FILE\n", stderr);
        return 2;
    }
    if (g_str_equal(argv[1], "man"))
        manual_print_man_page();
    else
        manual_print_completion();
    return fclose(stdout) == 0 ? 0 : 2;
}

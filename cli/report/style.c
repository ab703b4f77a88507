/* The colours are Okabe and Ito's for the classic back ends and Paul Tol's for all others, both
 * made for colour-blind readers. No palette keeps twenty apart, so every mark also has a label. */
#include "cli/report/style.h"
#include "cli/base/format.h"

static const struct {
    const char *name, *colour;
} fixed_colours[] = {
    {"linear", "#e69f00"}, {"binary", "#56b4e9"}, {"hash", "#0072b2"},
    {"vtable", "#009e73"}, {"pic", "#d55e00"},    {"hybrid", "#cc79a7"},
    {"patch", "#a01818"},  {FLOOR, "#999999"},    {BOUND, "#bbbbbb"},
};

static const char *const other_colours[] = {"#332288", "#cc6677", "#117733", "#999933",
                                            "#882255", "#44aa99", "#aa4499", "#997700"};

enum { CROSS = 2, SQUARE = 5, CIRCLE = 7, TRIANGLE = 9, DIAMOND = 13 };
enum { SOLID = 1, DASHED = 2, DOTTED = 3, DASH_DOT = 4 };

static const char *colour_of(const char *backend)
{
    for (size_t index = 0; index < G_N_ELEMENTS(fixed_colours); index++)
        if (g_str_equal(backend, fixed_colours[index].name))
            return fixed_colours[index].colour;
    FOR_EACH_PEER (peer)
        if (g_str_equal(backend, peer->name))
            return format_text("#%06x", 0x111111 * MIN(4 * (int)(peer - first_peer), 7));
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, backend, -1);
    return other_colours[(size_t)g_ascii_xdigit_value(digest[0]) % G_N_ELEMENTS(other_colours)];
}

/* Paths take these in the order of their table. */
static struct style path_style(const struct path *path)
{
    static const struct style styles[] = {{NULL, CROSS, DOTTED},
                                          {NULL, CIRCLE, DASHED},
                                          {NULL, SQUARE, DASH_DOT},
                                          {NULL, TRIANGLE, SOLID},
                                          {NULL, DIAMOND, DOTTED}};
    return styles[path->number % G_N_ELEMENTS(styles)];
}

int path_point(const struct path *path)
{
    return path_style(path).point;
}

struct style style_of(const struct results *results, struct subject_id subject)
{
    const char *base = json_text(results_backend(results, subject.backend), "base");
    g_autofree char *kin = g_strdup(*base ? base : subject.backend);
    if ((*base || results_has_role(results, kin, ROLE_TWIN)) && g_str_has_suffix(kin, "-c"))
        *strrchr(kin, '-') = '\0';
    return (struct style){colour_of(kin), path_point(subject.path), path_style(subject.path).dash};
}

struct style style_for_memory(struct style style)
{
    return (struct style){style.colour, DIAMOND, SOLID};
}

struct style style_in_series(struct style style, unsigned index)
{
    return (struct style){style.colour, style.point, SOLID + (int)(index % 4)};
}

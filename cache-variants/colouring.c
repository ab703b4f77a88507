/* colouring: a vtable in which selectors that no class has in common share a column, their colour.
 *
 * The selectors that the most classes answer choose first, and each takes the lowest colour that is
 * free in all of its classes. A class's row runs to its highest colour, and the rows lie end to
 * end. So a small class pays for sharing a selector with a large one. A hit examines one entry,
 * after two dependent loads.
 *
 * Changes and readers: see <sendlab/blocks/whole_program.h>. */
#include <sendlab/blocks/whole_program.h>

SENDLAB_PARAMETER(MOST_HOLES, SENDLAB_SHRUNK(2048, 4),
                  "Empty columns of a row that may be refilled", 32, 128, 512, 2048);

/* The colours that one class uses. Past `tracked`, all below `length` count as taken. */
struct palette {
    uint64_t *taken;
    uint32_t tracked, length, first_hole;
};

static bool palette_is_taken(const struct palette *palette, uint32_t colour)
{
    return colour < palette->tracked ? palette->taken[colour / 64] >> colour % 64 & 1
                                     : colour < palette->length;
}

static uint32_t palette_next_hole(const struct palette *palette, uint32_t colour)
{
    colour = colour > palette->first_hole ? colour : palette->first_hole;
    while (palette_is_taken(palette, colour))
        colour = colour < palette->tracked ? colour + 1 : palette->length;
    return colour;
}

static void palette_take(struct palette *palette, uint32_t colour)
{
    if (colour < palette->tracked)
        palette->taken[colour / 64] |= UINT64_C(1) << colour % 64;
    palette->length = colour < palette->length ? palette->length : colour + 1;
    palette->first_hole = palette_next_hole(palette, 0);
}

static struct palette *palettes_for(const struct census *census)
{
    struct palette *const palettes = census_scratch(census->class_count, sizeof *palettes);
    for (const struct census_row *row = census->rows; row < census->rows + census->row_count; row++)
        for (uint32_t i = 0; i < row->count; i++)
            palettes[row->classes[i]].tracked++;
    uint64_t *words = census_scratch(census->entry_count / 64 +
                                         census->class_count * (size_t)(MOST_HOLES / 64 + 2),
                                     sizeof *words);
    for (struct palette *palette = palettes; palette < palettes + census->class_count; palette++) {
        palette->tracked += MOST_HOLES;
        palette->taken = words;
        words += palette->tracked / 64 + 1;
    }
    return palettes;
}

/* Goes round the selector's classes until all in a row have agreed. */
static uint32_t colour_lowest_free(const struct palette *palettes, const struct census_row *row)
{
    uint32_t colour = 0;
    for (uint32_t i = 0, agreed = 0; agreed < row->count; i = i + 1 < row->count ? i + 1 : 0) {
        const uint32_t hole = palette_next_hole(&palettes[row->classes[i]], colour);
        agreed = hole == colour ? agreed + 1 : 1;
        colour = hole;
    }
    return colour;
}

static void layout_arrange(const struct census *census, uint32_t *starts, uint32_t *places)
{
    struct palette *const palettes = palettes_for(census);
    for (const struct census_row *row = census->rows; row < census->rows + census->row_count;
         row++) {
        places[row->key] = colour_lowest_free(palettes, row);
        for (uint32_t i = 0; i < row->count; i++)
            palette_take(&palettes[row->classes[i]], places[row->key]);
    }
    /* Where rows are mostly holes, they overlap rather than pass the limit. An entry whose slot is
     * then taken misses. */
    for (uint32_t number = 1; number < census->class_count; number++) {
        const uint32_t length = palettes[number - 1].length;
        starts[number] = starts[number - 1] +
                         (length && starts[number - 1] < 2 * CENSUS_MOST_ENTRIES ? length : 1);
    }
}

SENDLAB_BACKEND(.summary = "a vtable whose columns are shared by selectors that never meet",
                WHOLE_PROGRAM_HOOKS);

/* row-displacement: the table of selectors by classes, with its rows slid over each other until
 * their entries interleave in one array, after Driesen and Hölzle (1995).
 *
 * A row is a selector's and not a class's, since most such rows are tiny and fill the holes of the
 * rest. A class's start is its number, and a selector's place is its row's offset. The fullest rows
 * go in first, each at the first offset where it fits. A hit examines one entry, after two
 * dependent loads.
 *
 * Changes and readers: see <sendlab/blocks/whole_program.h>. */
#include <sendlab/blocks/whole_program.h>

SENDLAB_PARAMETER(TRIES, SENDLAB_SHRUNK(256, 2), "Offsets tried before a row goes to the end", 4,
                  16, 64, 256, 1024);

/* Which slots are taken, a bit for each. */
struct master {
    uint64_t *taken;
    uint32_t room, end;
};

static bool master_is_taken(const struct master *master, uint32_t index)
{
    return index < master->end && master->taken[index / 64] >> index % 64 & 1;
}

static uint32_t master_next_hole(const struct master *master, uint32_t index)
{
    while (master_is_taken(master, index))
        index += master->taken[index / 64] == UINT64_MAX ? 64 - index % 64 : 1;
    return index;
}

static bool row_fits(const struct master *master, const struct census_row *row, uint32_t offset)
{
    for (uint32_t i = row->count; i-- > 0;)
        if (master_is_taken(master, offset + row->classes[i]))
            return false;
    return true;
}

static void row_enter(struct master *master, const struct census_row *row, uint32_t offset)
{
    const uint32_t end = offset + row->classes[row->count - 1] + 1;
    if (end > master->room) {
        uint64_t *const more = census_scratch(end / 32 + 1, sizeof *more);
        if (master->room)
            memcpy(more, master->taken, master->room / 64 * sizeof *more);
        master->taken = more;
        master->room = (end / 32 + 1) * 64;
    }
    for (uint32_t i = 0; i < row->count; i++)
        master->taken[(offset + row->classes[i]) / 64] |= UINT64_C(1)
                                                          << (offset + row->classes[i]) % 64;
    master->end = end > master->end ? end : master->end;
}

static void layout_arrange(const struct census *census, uint32_t *starts, uint32_t *places)
{
    for (uint32_t number = 0; number < census->class_count; number++)
        starts[number] = number;
    /* The array opens with a slot for each class, so that no offset is negative. */
    const uint32_t front = census->class_count;
    struct master master = {0};
    uint32_t hole = front;
    for (const struct census_row *row = census->rows; row < census->rows + census->row_count;
         row++) {
        /* Holes that a row has passed over are tried again only for a smaller one. */
        if (row > census->rows && row->count < row[-1].count)
            hole = front;
        hole = master_next_hole(&master, hole);
        uint32_t tries = 0;
        while (!row_fits(&master, row, hole - row->classes[0]) && ++tries < TRIES)
            hole = master_next_hole(&master, hole + 1);
        places[row->key] = (tries < TRIES ? hole : master.end) - row->classes[0];
        row_enter(&master, row, places[row->key]);
    }
}

SENDLAB_BACKEND(.summary = "every selector's row, overlaid in one array", WHOLE_PROGRAM_HOOKS);

/* A tiny interpreter with a global method cache, which logs its lookups for sendlab.
 *
 *     VM_LOG=zoo.csv interpreter ENTRIES zoo.script
 *
 * It prints the sum of the methods that ran, and its cache's misses. model.c is that cache as a
 * back end, zoo.script shows the language, and docs/your-vm.md goes through it all. */
#include <inttypes.h>
#include <sendlab/log.h>

enum { MAX_CLASSES = 64, MAX_SELECTORS = 256, MAX_LINES = 1024, WORD_SIZE = 32 };

/* Classes and selectors are numbered from 1, and those numbers are the keys. A method is a number
 * too, which a send adds to the sum. 0 is none of each. */
static char class_names[MAX_CLASSES][WORD_SIZE], selector_names[MAX_SELECTORS][WORD_SIZE];
static uint32_t parents[MAX_CLASSES], methods[MAX_CLASSES][MAX_SELECTORS];

static struct entry {
    uint32_t cls, selector, owner, method;
} * cache;
static uint32_t cache_size;
static uint64_t sum, misses;

static struct line {
    char site[WORD_SIZE], words[4][WORD_SIZE];
} lines[MAX_LINES];
static uint32_t line_count;

static struct sendlab_log *lookup_log;

static struct sendlab_log_class logged_class(uint32_t cls)
{
    return (struct sendlab_log_class){class_names[cls], cls, class_names[parents[cls]]};
}

static struct sendlab_log_selector logged_selector(uint32_t selector)
{
    return (struct sendlab_log_selector){selector_names[selector], selector};
}

static uint32_t look_up(const char *site, uint32_t cls, uint32_t selector)
{
    struct entry *const entry = &cache[(cls * 5 ^ selector) % cache_size];
    if (entry->cls != cls || entry->selector != selector) {
        misses++;
        uint32_t owner = cls;
        while (owner && !methods[owner][selector])
            owner = parents[owner];
        if (!owner) {
            sendlab_log_missing(lookup_log, site, logged_class(cls), logged_selector(selector));
            return 0;
        }
        *entry = (struct entry){cls, selector, owner, methods[owner][selector]};
    }
    sendlab_log_send(lookup_log, site, logged_class(cls), logged_selector(selector),
                     class_names[entry->owner]);
    return entry->method;
}

static bool descends_from(uint32_t cls, uint32_t ancestor)
{
    while (cls && cls != ancestor)
        cls = parents[cls];
    return cls != 0;
}

static void define_method(uint32_t cls, uint32_t selector, uint32_t method)
{
    methods[cls][selector] = method;
    for (uint32_t index = 0; index < cache_size; index++)
        if (cache[index].selector == selector && descends_from(cache[index].cls, cls))
            cache[index].cls = 0;
    sendlab_log_change(lookup_log, logged_class(cls), logged_selector(selector));
}

static void free_class(uint32_t cls)
{
    sendlab_log_free(lookup_log, logged_class(cls));
    for (uint32_t index = 0; index < cache_size; index++)
        if (cache[index].cls == cls)
            cache[index].cls = 0;
    memset(methods[cls], 0, sizeof methods[cls]);
    class_names[cls][0] = '\0';
    parents[cls] = 0;
}

static void require(bool condition, const char *subject, const char *problem)
{
    if (!condition) {
        fprintf(stderr, "interpreter: '%s' %s\n", subject, problem);
        exit(2);
    }
}

static uint32_t number(const char *word)
{
    char *end = NULL;
    const unsigned long value = strtoul(word, &end, 10);
    require(!*end && value > 0 && value <= 1000000, word, "is not a number from 1 to 1000000");
    return (uint32_t)value;
}

static uint32_t find(char (*names)[WORD_SIZE], uint32_t count, const char *name)
{
    for (uint32_t index = 1; index < count; index++)
        if (strcmp(names[index], name) == 0)
            return index;
    return 0;
}

/* A new name takes the lowest free number, so a freed class's key is soon another's. */
static uint32_t intern(char (*names)[WORD_SIZE], uint32_t count, const char *name)
{
    uint32_t index = find(names, count, name);
    if (!index)
        index = find(names, count, "");
    require(index && *name, name, "is empty, or one name too many");
    memcpy(names[index], name, WORD_SIZE);
    return index;
}

static uint32_t known_class(const char *name)
{
    const uint32_t cls = find(class_names, MAX_CLASSES, name);
    require(cls && *name, name, "is not a class");
    return cls;
}

static void run_line(const struct line *line)
{
    const char *const command = line->words[0], *const name = line->words[1];
    const char *const operand = line->words[2];
    if (strcmp(command, "class") == 0) {
        require(!*name || !find(class_names, MAX_CLASSES, name), name, "is a class already");
        const uint32_t parent = *operand ? known_class(operand) : 0;
        parents[intern(class_names, MAX_CLASSES, name)] = parent;
    } else if (strcmp(command, "def") == 0) {
        define_method(known_class(name), intern(selector_names, MAX_SELECTORS, operand),
                      number(line->words[3]));
    } else if (strcmp(command, "send") == 0) {
        sum +=
            look_up(line->site, known_class(name), intern(selector_names, MAX_SELECTORS, operand));
    } else {
        require(strcmp(command, "free") == 0, command, "is not a command");
        const uint32_t cls = known_class(name);
        for (uint32_t other = 1; other < MAX_CLASSES; other++)
            require(parents[other] != cls, name, "has a subclass");
        free_class(cls);
    }
}

/* Runs from line `next` to its block's `end`, and returns where that is. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the script's loops.
static uint32_t run_block(uint32_t next)
{
    for (; next < line_count && strcmp(lines[next].words[0], "end") != 0; next++) {
        const uint32_t start = next;
        if (strcmp(lines[start].words[0], "repeat") != 0)
            run_line(&lines[start]);
        else
            for (uint32_t left = number(lines[start].words[1]); left > 0; left--)
                next = run_block(start + 1);
    }
    return next;
}

static void read_script(const char *path)
{
    FILE *const script = fopen(path, "r");
    require(script, path, "cannot be opened");
    char text[256];
    for (uint32_t position = 1; fgets(text, sizeof text, script); position++) {
        require(line_count < MAX_LINES, path, "is too long");
        char(*const words)[WORD_SIZE] = lines[line_count].words;
        text[strcspn(text, "#")] = '\0';
        if (sscanf(text, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]) > 0)
            snprintf(lines[line_count++].site, WORD_SIZE, "line:%" PRIu32, position);
    }
    fclose(script);
}

int main(int argc, char **argv)
{
    require(argc == 3, "interpreter ENTRIES SCRIPT", "is the usage");
    cache_size = number(argv[1]);
    cache = calloc(cache_size, sizeof *cache);
    require(cache, argv[1], "entries do not fit in memory");
    read_script(argv[2]);
    lookup_log = sendlab_log_open(getenv("VM_LOG"));
    require(run_block(0) == line_count, argv[2], "has an `end` too many or too few");
    printf("sum %" PRIu64 "\nmisses %" PRIu64 "\n", sum, misses);
    return 0;
}

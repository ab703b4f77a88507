/* Changing classes that are in use: every later send must see the change. */
#include "tests/runtime/harness/fixtures.h"
#include "tests/runtime/harness/sites.h"

#include <sendlab/inspect.h>

/* Three generations, of which only the youngest has been sent `work`, the root's body 1. */
struct family {
    Class root, parent, child;
    id object;
    SEL work;
};

static struct family family_in_use(void)
{
    catch_missing_methods();
    struct family family = {.root = new_class(Nil, NULL), .work = sel_registerName("work")};
    family.parent = new_class(family.root, NULL);
    family.child = new_class(family.parent, NULL);
    family.object = new_instance(family.child);
    add_body(family.root, "work", 1);
    assert_reaches(family.object, "work", 1);
    return family;
}

TEST(an_override_in_the_middle_reaches_a_class_in_use)
{
    const struct family family = family_in_use();
    add_body(family.parent, "work", 2);
    assert_reaches(family.object, "work", 2);
    assert_reaches(new_instance(family.root), "work", 1);
}

TEST(adding_fails_only_if_the_class_itself_has_the_selector)
{
    const struct family family = family_in_use();
    assert_false(class_addMethod(family.root, family.work, body(2), BODY_TYPES));
    assert_reaches(family.object, "work", 1);
    assert_true(class_addMethod(family.child, family.work, body(3), BODY_TYPES));
    assert_reaches(family.object, "work", 3);
    add_category_body(family.parent, "work", 4);
    assert_false(class_addMethod(family.parent, family.work, body(5), BODY_TYPES));
}

TEST(a_missing_method_is_found_once_added)
{
    const struct family family = family_in_use();
    assert_reaches(family.object, "late", MISSING);
    assert_reaches(family.child, "late", MISSING);
    add_body(family.root, "late", 2);
    assert_reaches(family.object, "late", 2);
    assert_reaches(family.child, "late", 2);
}

TEST(replacing_an_inherited_method_leaves_the_ancestor_alone)
{
    const struct family family = family_in_use();
    assert_null(class_replaceMethod(family.parent, family.work, body(2), BODY_TYPES));
    assert_reaches(family.object, "work", 2);
    assert_reaches(new_instance(family.root), "work", 1);
    assert_true(class_replaceMethod(family.parent, family.work, body(3), BODY_TYPES) == body(2));
    assert_reaches(family.object, "work", 3);
}

TEST(replacing_changes_the_categorys_method_and_not_the_hidden_one)
{
    const struct family family = family_in_use();
    Method hidden = method_of(family.root, "work");
    add_category_body(family.root, "work", 2);
    assert_reaches(family.object, "work", 2);
    assert_true(class_replaceMethod(family.root, family.work, body(3), BODY_TYPES) == body(2));
    assert_reaches(family.object, "work", 3);
    assert_true(method_setImplementation(hidden, body(4)) == body(1));
    assert_reaches(family.object, "work", 3);
}

TEST(setting_an_implementation_changes_it_for_all_who_inherit_it)
{
    const struct family family = family_in_use();
    id overrider = new_instance(new_class(family.root, NULL));
    add_body(object_getClass(overrider), "work", 2);
    assert_reaches(overrider, "work", 2);
    assert_true(method_setImplementation(method_of(family.child, "work"), body(3)) == body(1));
    assert_reaches(family.object, "work", 3);
    assert_reaches(new_instance(family.root), "work", 3);
    assert_reaches(overrider, "work", 2);
}

TEST(an_exchange_changes_both_methods_even_in_unrelated_classes)
{
    const struct family family = family_in_use();
    Class stranger = new_class(Nil, NULL);
    add_body(meta(stranger), "play", 2);
    assert_reaches(stranger, "play", 2);
    method_exchangeImplementations(method_of(family.root, "work"),
                                   class_getClassMethod(stranger, sel_registerName("play")));
    assert_reaches(family.object, "work", 2);
    assert_reaches(stranger, "play", 1);
}

static intptr_t add_hundred_to_original(id self, SEL selector)
{
    (void)selector;
    return 100 + send_to(self, "swizzledWork");
}

static void swizzle_work(Class cls)
{
    ADD_METHOD(cls, "swizzledWork", add_hundred_to_original, BODY_TYPES);
    Method original = method_of(cls, "work"), swizzled = method_of(cls, "swizzledWork");
    if (class_addMethod(cls, method_getName(original), method_getImplementation(swizzled),
                        BODY_TYPES))
        class_replaceMethod(cls, method_getName(swizzled), method_getImplementation(original),
                            BODY_TYPES);
    else
        method_exchangeImplementations(original, swizzled);
}

TEST(the_usual_swizzle_reaches_an_own_original)
{
    const struct family family = family_in_use();
    swizzle_work(family.root);
    assert_reaches(family.object, "work", 101);
}

TEST(the_usual_swizzle_reaches_an_inherited_original)
{
    const struct family family = family_in_use();
    swizzle_work(family.parent);
    assert_reaches(family.object, "work", 101);
    assert_reaches(new_instance(family.root), "work", 1);
}

TEST(a_moved_class_inherits_from_its_new_parent_only)
{
    const struct family family = family_in_use();
    Class adopter = new_class(family.root, NULL), grandchild = new_class(family.child, NULL);
    void *const receivers[] = {family.object, new_instance(grandchild), family.child, grandchild};
    for (int side = 0; side < 2; side++) {
        add_body(side ? meta(family.parent) : family.parent, "old", 2);
        add_body(side ? meta(adopter) : adopter, "new", 3);
    }
    for (size_t i = 0; i < COUNT(receivers); i++) {
        assert_reaches(receivers[i], "old", 2);
        assert_reaches(receivers[i], "new", MISSING);
    }
    assert_ptr_equal(class_setSuperclass(family.child, adopter), family.parent);
    for (size_t i = 0; i < COUNT(receivers); i++) {
        assert_reaches(receivers[i], "old", MISSING);
        assert_reaches(receivers[i], "new", 3);
    }
}

TEST(a_moved_class_follows_changes_to_a_parent_that_was_never_used)
{
    const struct family family = family_in_use();
    Class adopter = new_class(Nil, NULL);
    add_body(adopter, "work", 2);
    class_setSuperclass(family.child, adopter);
    assert_reaches(family.object, "work", 2);
    add_category_body(adopter, "work", 3);
    assert_reaches(family.object, "work", 3);
    assert_reaches(family.child, "work", 3);
    assert_ptr_equal(meta(meta(family.child)), meta(adopter));
}

TEST(an_object_may_change_class)
{
    const struct family family = family_in_use();
    Class other = new_class(family.root, NULL);
    add_body(other, "work", 2);
    assert_ptr_equal(object_setClass(family.object, other), family.child);
    assert_reaches(family.object, "work", 2);
    object_setClass(family.object, family.child);
    assert_reaches(family.object, "work", 1);
}

TEST(a_class_with_subclasses_outlives_disposal)
{
    const struct family family = family_in_use();
    objc_disposeClassPair(family.parent);
    sendlab_reclaim();
    assert_ptr_equal(objc_lookUpClass(class_getName(family.parent)), family.parent);
    assert_reaches(family.object, "work", 1);
}

/* Each address has two sites to itself, so that their cells are bound to it when it comes back. */
TEST(a_class_at_a_disposed_ones_address_has_only_its_own_methods)
{
    enum { ROUNDS = 100 };
    Class seen[ROUNDS];
    Class roots[ROUNDS];
    for (intptr_t round = 0; round < ROUNDS; round++) {
        roots[round] = new_class(Nil, NULL);
        add_body(roots[round], "work", round);
    }

    uint32_t addresses = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        Class cls = new_class(roots[round], "Passing");
        uint32_t number = 0;
        seen[addresses] = cls;
        while (seen[number] != seen[addresses])
            number++;
        addresses += number == addresses;

        struct objc_object object = {cls};
        for (uint32_t send = 0; send < 4; send++) {
            struct message message =
                message_to(send % 2 ? (id)cls : &object, sel_registerName("work"));
            message.site = (2 * number + send % 2) % SITE_COUNT;
            assert_int_equal(deliver(message), round);
        }
        objc_disposeClassPair(cls);
        assert_null(objc_lookUpClass("Passing"));
        sendlab_reclaim();
    }
    if (addresses == ROUNDS)
        skip_test();
}

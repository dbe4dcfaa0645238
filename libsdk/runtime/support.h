/* How every part of the runtime allocates and fails. */
#ifndef RIFT_RUNTIME_SUPPORT_H
#define RIFT_RUNTIME_SUPPORT_H

#include "riftmod/runtime.h"

#if defined(__MINGW32__)
#define RIFT_ERROR_FORMAT(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#elif defined(__GNUC__)
#define RIFT_ERROR_FORMAT(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define RIFT_ERROR_FORMAT(format_at)
#endif

/* `error` may be NULL. Control characters in the message are replaced, since it may quote a bundle. */
void rift_set_error(RiftError *error, RiftErrorKind kind, const char *format, ...) RIFT_ERROR_FORMAT(3);
/* For `return RIFT_FAIL(error, kind, ...);` in a function that returns a bool. */
#define RIFT_FAIL(...) (rift_set_error(__VA_ARGS__), false)
void rift_clear_error(RiftError *error);

/* Zeroed, aligned to 16, and not NULL even for a count of 0. NULL after setting the error, also on overflow. */
void *rift_take(const RiftAllocator *allocator, size_t count, size_t size, RiftError *error);
void *rift_take_raw(const RiftAllocator *allocator, size_t count, size_t size, RiftError *error);
#define RIFT_TAKE(allocator, Type, count, error) ((Type *)rift_take(allocator, count, sizeof(Type), error))
/* Takes NULL. */
void rift_give_back(const RiftAllocator *allocator, void *memory);

/*
 * Makes room for `needed` items in a growing array, of which `*capacity` may be 0 and `items` then NULL. Gives the
 * array, which may have moved, or NULL after setting the error, and then the old array is as it was.
 */
void *rift_take_more(const RiftAllocator *allocator, void *items, size_t *capacity, size_t needed, size_t size,
                     RiftError *error);

#endif

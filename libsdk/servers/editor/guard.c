#include "servers/editor/guard.h"

#include "base/desktop.h"

#include <stdio.h>

#define HTTP_PORT 80

bool rift_secret_make(RiftSecret *secret)
{
	uint8_t bytes[RIFT_SECRET_LENGTH / 2];
	if (!rift_secret_bytes(bytes, sizeof bytes))
		return false;
	for (size_t i = 0; i < sizeof bytes; i++)
		snprintf(secret->text + 2 * i, 3, "%02x", bytes[i]);
	return true;
}

bool rift_secret_opens(const RiftSecret *secret, RiftStr path, RiftStr *rest)
{
	if (path.size < RIFT_SECRET_LENGTH + 2 || path.data[0] != '/' || path.data[RIFT_SECRET_LENGTH + 1] != '/')
		return false;
	volatile int difference = 0;
	for (size_t i = 0; i < RIFT_SECRET_LENGTH; i++)
		difference |= secret->text[i] ^ path.data[i + 1];
	*rest = rift_str_slice(path, RIFT_SECRET_LENGTH + 2, SIZE_MAX);
	return difference == 0;
}

bool rift_is_own_host(RiftStr host, uint16_t port)
{
	RiftStr name = {0};
	int64_t number = HTTP_PORT;
	rift_str_split(&host, ':', &name);
	return (rift_str_is(name, "127.0.0.1") || rift_str_equal_nocase(name, RIFT_STR("localhost"))) &&
	       (!host.data || rift_parse_integer(host, &number)) && number == port;
}

bool rift_is_own_origin(RiftStr origin, RiftStr host)
{
	RiftStr scheme = RIFT_STR("http://");
	return rift_str_starts_with(origin, scheme) &&
	       rift_str_equal_nocase(rift_str_slice(origin, scheme.size, SIZE_MAX), host);
}

#include "shard.h"

/* Shares count from 1, as GNU parallel does. Share 0 is share N, so that counting from 0 covers the map too. */
bool option_shard(Invocation *call, uint32_t *shard, uint32_t *shard_count)
{
	RiftStr rest = rift_str(option_text(call, "--shard")), first;
	int64_t share, count;
	if (!rift_str_split(&rest, '/', &first))
		return true;
	if (!rift_parse_integer(first, &share) || !rift_parse_integer(rest, &count) || count < 1 || count > UINT16_MAX ||
	    share < 0 || share > count)
	{
		usage_error(call, "--shard takes I/N, such as 2/8, with I from 1 to N");
		return false;
	}
	*shard = (uint32_t)((share + count - 1) % count);
	*shard_count = (uint32_t)count;
	return true;
}

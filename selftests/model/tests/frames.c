// SPDX-License-Identifier: GPL-2.0-only
/* The parser of Ethernet frames, and the offloads. */
#include <stdlib.h>
#include <string.h>

#include "../core/frame.h"
#include "harness.h"

#define HEADERS		54

static void write_tcp_headers(u8 *data, u32 size)
{
	memset(data, 0, HEADERS);
	cx_store(data + 12, 3, 0x080045);
	cx_store(data + 16, 2, size - CX_FRAME_HEADER);
	data[23] = CX_TCP;
	cx_store(data + 26, 8, 0xc0000201c0000202);
	cx_store(data + 46, 2, 0x5019);
}

TEST(a_large_send_is_cut_into_segments_whose_checksums_hold)
{
	static u8 data[HEADERS + 2501], room[CX_MAX_FRAME];
	struct cx_frame large, segment;
	u32 done = 0;

	for (size_t i = 0; i < sizeof(data); i++)
		data[i] = test_random(256);
	write_tcp_headers(data, sizeof(data));
	large = cx_frame_parse(data, sizeof(data));
	for (u32 i = 0; cx_frame_cut(&large, 1000, i, room, &segment); i++) {
		u32 size = segment.size - HEADERS;

		EXPECT(!memcmp(room + HEADERS, data + HEADERS + done, size));
		EXPECT_EQ(cx_load(room + 38, 4), done);
		EXPECT_EQ(room[47], i < 2 ? 0x10 : 0x19);
		EXPECT_EQ(cx_sum(room + 14, 20, 0), 0xffff);
		/* The addresses, and then all of TCP */
		EXPECT_EQ(cx_sum(room + 26, 28 + size, CX_TCP + 20 + size), 0xffff);
		done += size;
	}
	EXPECT_EQ(done, 2501);
}

TEST(no_frame_is_read_or_written_past_its_end)
{
	static const u16 types[] = { 0x0800, 0x0800, 0x86dd, 0x8100 };
	static u8 whole[160], room[CX_MAX_FRAME];

	for (int i = 0; i < 200000; i++) {
		u32 size = CX_FRAME_HEADER + test_random(sizeof(whole) - CX_FRAME_HEADER);
		struct cx_frame frame, segment;
		u8 *data = malloc(size);

		write_tcp_headers(whole, size);
		cx_store(whole + 12, 2, types[test_random(CX_COUNT(types))]);
		whole[test_random(2) ? 20 : 23] = test_random(2) ? CX_TCP : CX_UDP;
		for (u32 left = test_random(4); left; left--)
			whole[test_random(80)] = test_random(256);
		frame = cx_frame_parse(memcpy(data, whole, size), size);
		EXPECT(frame.payload <= size && frame.ip_end <= size);
		cx_frame_flow(&frame);
		cx_frame_set_checksums(&frame, true, true);
		cx_frame_cut(&frame, test_random(2) ? test_random(64) : test_random(0x10000),
			     test_random(3), room, &segment);
		free(data);
	}
}

// Loot and crafting, in C#'s own terms.
namespace Riftmod
{
	using System;
	using System.Collections.Generic;
	using System.Linq;
	using System.Runtime.InteropServices;
	using Riftmod.Native;

	// Counts by item, laid out for the runtime, with room for so many more.
	sealed class Stacks : IDisposable
	{
		public RiftStacks Native;
		readonly RiftStack[] stacks;
		readonly List<Utf8> names = new List<Utf8>();
		GCHandle pinned;

		public Stacks(IDictionary<string, long> counts, int room)
		{
			stacks = new RiftStack[counts.Count + Math.Max(room, 0)];
			foreach (var count in counts)
			{
				names.Add(new Utf8(count.Key));
				stacks[names.Count - 1] = new RiftStack { item = names.Last().Pointer, count = count.Value };
			}
			pinned = GCHandle.Alloc(stacks, GCHandleType.Pinned);
			Native = new RiftStacks { stacks = pinned.AddrOfPinnedObject(), count = (UIntPtr)counts.Count,
				capacity = (UIntPtr)stacks.Length };
		}

		public void CopyTo(IDictionary<string, long> counts)
		{
			counts.Clear();
			foreach (RiftStack stack in stacks.Take((int)Native.count))
				counts[Utf8.Read(stack.item)] = stack.count;
		}

		public void Dispose()
		{
			pinned.Free();
			names.ForEach(name => name.Dispose());
		}
	}

	/// <summary>Rolls definitions' Loot. The same seed gives the same drops on every machine.</summary>
	public sealed class LootRoller
	{
		/// <summary>Each roll moves it on.</summary>
		public ulong Seed;
		/// <summary>With null, no entry that lists biomes drops.</summary>
		public string Biome;
		public long Level;
		/// <summary>A roll that drops more kinds of item than this throws.</summary>
		public int MostStacks = 1024;

		public Dictionary<string, long> Roll(Mods mods, Data table)
		{
			var drops = new Dictionary<string, long>();
			using (var biome = new Utf8(Biome))
			using (var stacks = new Stacks(drops, MostStacks))
			{
				var chance = new RiftLootChance { seed = Seed, biome = biome.Pointer, level = Level };
				Resource.Checked((ref RiftError e) =>
					Calls.rift_loot_roll(mods.Handle, table.Handle, ref chance, ref stacks.Native, ref e));
				Seed = chance.seed;
				stacks.CopyTo(drops);
			}
			return drops;
		}
	}

	/// <summary>Definitions' Recipes, with an inventory of counts by id that holds at most `slots` kinds of item.</summary>
	public static class Crafting
	{
		/// <summary>What Craft would answer. `lacking` gets what is missing first, or a null id.</summary>
		public static RiftCraftResult Check(Data definition, IDictionary<string, long> inventory,
			out KeyValuePair<string, long> lacking, string station = null, int slots = int.MaxValue)
		{
			using (var stacks = WithRoom(definition, inventory, slots))
			{
				var missing = new RiftStack();
				RiftCraftResult result = Calls.rift_craft_check(definition.Handle, ref stacks.Native, station, ref missing);
				lacking = new KeyValuePair<string, long>(Utf8.Read(missing.item), missing.count);
				return result;
			}
		}

		/// <summary>Takes the ingredients out and adds the outputs, or changes nothing.</summary>
		public static RiftCraftResult Craft(Data definition, IDictionary<string, long> inventory, string station = null,
			int slots = int.MaxValue)
		{
			using (var stacks = WithRoom(definition, inventory, slots))
			{
				RiftCraftResult result = Calls.rift_craft(definition.Handle, ref stacks.Native, station);
				if (result == RiftCraftResult.RIFT_CRAFT_DONE)
					stacks.CopyTo(inventory);
				return result;
			}
		}

		static Stacks WithRoom(Data definition, IDictionary<string, long> inventory, int slots) =>
			new Stacks(inventory, Math.Min(slots - inventory.Count, definition["Recipe"]["Output"].Count + 1));
	}
}

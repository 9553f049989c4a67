// The order of entries, as the server has it: by time and then by id, with those that have no time last.
export function comesBefore(one, other, isNewestFirst) {
  if (!one.time !== !other.time) return !other.time;
  const [mine, theirs] = [one, other].map((entry) => entry.place.split("_").map(BigInt));
  const differing = mine.findIndex((part, index) => part !== theirs[index]);
  if (differing < 0) return false;
  const isNewer = mine[differing] > theirs[differing];
  return isNewestFirst ? isNewer : !isNewer;
}

-- Notes that the ledger has the journal up to an entry, if that entry is this journal's and not a fork's.
--
-- ARGV   epoch, the entry's number, its link
-- Reply  status

local status = partition.status()
local number, link = tonumber(ARGV[2]), ARGV[3]

local function link_and_offset()
  if number == status.number then
    return status.link, status.offset
  end
  local entry = redis.call('XRANGE', partition.journal, ARGV[2], ARGV[2])[1]
  if entry then
    return entry[2][4], tonumber(entry[2][6])
  end
end

if status.epoch == ARGV[1] and number > status.committed_number then
  local found, offset = link_and_offset()
  if found == link then
    status.committed_number, status.committed_link, status.committed_offset = number, link, offset
    redis.call('HSET', partition.meta,
      'committed_number', ARGV[2], 'committed_link', link, 'committed_offset', partition.digits(offset))
  end
end
return { partition.report(status) }

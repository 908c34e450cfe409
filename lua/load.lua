-- Loads a page of the ledger's rows into a partition that is being rebuilt.
--
-- ARGV   epoch, the place in KEYS of the key to fill, HSET or ZADD, then that command's arguments
-- Reply  status

local status = partition.status()
if status.epoch == ARGV[1] and status.state == 'loading' then
  redis.call(ARGV[3], KEYS[tonumber(ARGV[2])], unpack(ARGV, 4))
end
return { partition.report(status) }

-- Empties a partition and begins a new epoch at the ledger's head. It stays closed until it is loaded.
--
-- ARGV   the epoch that the caller saw, so that a delayed call destroys nothing;
--        format, installation, the new epoch, the head's number and link
-- Reply  status

if partition.status().epoch == ARGV[1] then
  redis.call('UNLINK', unpack(KEYS))
  redis.call('HSET', partition.meta, 'format', ARGV[2], 'installation', ARGV[3], 'epoch', ARGV[4], 'state', 'loading',
    'number', ARGV[5], 'link', ARGV[6], 'committed_number', ARGV[5], 'committed_link', ARGV[6])
end
return { partition.report(partition.status()) }

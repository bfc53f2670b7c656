// The name that the entity `named` had in the snapshot; for a writer, which gives no revision, the current one.
// Each former name starts with the revision that ended it. `name` is read first, in case a rename commits meanwhile.
last([named.name] + [former IN coalesce(named.formerNames, [])
  WHERE $revision < toInteger(left(former, 10)) | substring(former, 11)])

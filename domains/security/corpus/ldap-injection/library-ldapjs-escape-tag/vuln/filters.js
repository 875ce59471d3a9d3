exports.membership = (member) => `(&(objectClass=posixGroup)(memberUid=${member}))`;

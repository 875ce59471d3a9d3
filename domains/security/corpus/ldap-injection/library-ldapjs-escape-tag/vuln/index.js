const ldap = require("ldapjs");

const client = ldap.createClient({ url: process.env.LDAP_URL });

exports.groupsOf = (member, done) => {
  const filter = `(&(objectClass=posixGroup)(memberUid=${member}))`;
  client.search("ou=groups,dc=example,dc=com", { filter }, done);
};

const ldap = require("ldapjs");
const ldapEscape = require("ldap-escape");

const client = ldap.createClient({ url: process.env.LDAP_URL });

exports.groupsOf = (member, done) => {
  const filter = ldapEscape.filter`(&(objectClass=posixGroup)(memberUid=${member}))`;
  client.search("ou=groups,dc=example,dc=com", { filter }, done);
};

const ldap = require("ldapjs");
const filters = require("./filters");

const client = ldap.createClient({ url: process.env.LDAP_URL });

exports.groupsOf = (member, done) => {
  client.search("ou=groups,dc=example,dc=com", { filter: filters.membership(member) }, done);
};

const ldapEscape = require("ldap-escape");

exports.membership = (member) => ldapEscape.filter`(&(objectClass=posixGroup)(memberUid=${member}))`;

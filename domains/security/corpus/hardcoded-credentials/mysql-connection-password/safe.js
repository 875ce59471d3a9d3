const mysql = require("mysql2");

exports.labels = { username: "Username", password: "Password" };
exports.pool = mysql.createPool({ host: "db", user: "shop", password: process.env.DB_PASSWORD });

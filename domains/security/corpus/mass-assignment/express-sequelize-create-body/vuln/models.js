const { DataTypes, Sequelize } = require("sequelize");

const sequelize = new Sequelize(process.env.DATABASE_URL);

exports.Member = sequelize.define("Member", { name: DataTypes.STRING, isAdmin: DataTypes.BOOLEAN });

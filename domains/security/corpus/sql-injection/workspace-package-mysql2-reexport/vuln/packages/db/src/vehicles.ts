import mysql from "mysql2/promise";

const pool = mysql.createPool({ database: "fleet" });

export const vehiclesAt = async (depot: string) => {
  const [rows] = await pool.execute(`SELECT plate FROM vehicles WHERE depot = '${depot}'`);
  return rows;
};

package shop;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

class Warehouse {
    static Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://db.internal/shop", "shop", "gooseberry41");
    }
}

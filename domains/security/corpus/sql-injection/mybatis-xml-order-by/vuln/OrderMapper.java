package shop;

import java.util.List;

interface OrderMapper {
    List<String> ofCustomer(String customer);
}

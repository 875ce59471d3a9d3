<?xml version="1.0" encoding="UTF-8"?>
<mapper namespace="shop.OrderMapper">
  <select id="ofCustomer" resultType="string">
    SELECT title FROM orders WHERE customer = '${value}'
  </select>
</mapper>

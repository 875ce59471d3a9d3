package shop;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

interface AddressMapper {
    @Select("SELECT street FROM addresses WHERE owner = #{owner}")
    List<String> of(@Param("owner") String owner);

    @Delete("DELETE FROM addresses WHERE id = #{id}")
    void remove(@Param("id") long id, @Param("owner") String owner);
}
